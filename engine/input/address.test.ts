import { expect, test } from "vitest";
import { addressLabel, isLocalUrl, shareableUrl } from "./url-privacy.ts";
import { parseAddress } from "./address.ts";

const REPLAY = "https://bucket.s3.amazonaws.com/replays/a.replay";
const ENCODED = encodeURIComponent(REPLAY);

const parsed = (text, base) => {
  const address = parseAddress(text, base);
  return [address.url ?? address.data, address.params.toString()];
};

test.each([
  [REPLAY, REPLAY, ""],
  [`  <${REPLAY}>\n`, REPLAY, ""],
  ["s3://bucket/replays/a.replay", REPLAY, ""],
  [`https://softmax.com/observatory/coworld-replays/cow_1?replay_uri=${ENCODED}&game=flatland`, REPLAY, ""],
  [
    "https://softmax.com/observatory/coworld-replays/c?replay_uri=s3%3A%2F%2Fbucket%2Freplays%2Fa.replay",
    REPLAY,
    "",
  ],
  [`https://a.test/v/index.html#replay=${ENCODED}&t=12&unit=T03`, REPLAY, "t=12&unit=T03"],
  [`https://a.test/v?t=12&replay=${ENCODED}`, REPLAY, "t=12"],
  [`https://a.test/?replay=old&t=1&unit=V2#replay=${ENCODED}&t=12`, REPLAY, "t=12&unit=V2"],
  ["https://a.test/v/#replay=samples/a.gz", "https://a.test/v/samples/a.gz", ""],
  ["https://a.test/download?episode=12", "https://a.test/download?episode=12", ""],
  ["https://a.test/#t=5&edit=a&edit=b&episode=1abcz", "1abcz", "t=5&edit=a&edit=b"],
  ["https://a.test/index.html?episode=1abcz", "1abcz", ""],
  ["file:///viewer.html#episode=1abcz", "1abcz", ""],
])("%s", (text, source, view) => {
  expect(parsed(text)).toEqual([source, view]);
});

test("a relative URL needs a base", () => {
  expect(parsed("files/0/a", "http://localhost:1/v/#t=1")).toEqual(["http://localhost:1/v/files/0/a", ""]);
  expect(() => parseAddress("files/0/a")).toThrow(/not an address/);
});

test.each([
  [
    "https://softmax.com/observatory/v2?tab=episode-requests&detail=episode-request:ereq_1",
    /holds no replay/,
  ],
  ["https://softmax.com/gridlock", /holds no replay/],
  ["ereq_0a1b-2c", /episode's id/],
  ["conductor://replays/1", /conductor:/],
  ["https://a.test/#replay=conductor%3A%2F%2F1", /conductor:/],
  ["file:///a.replay", /only http and https/],
  ["https://a.test/#replay=javascript:alert(1)", /only http and https/],
  ["data:,x", /only http and https/],
  ["https://me:secret@a.test/a.replay", /never sends credentials/],
  ["https://a.test/#replay=", /not an address/],
  [`https://a.test/${"#replay=".repeat(50)}x`, /other links/],
])("%s is refused with its reason", (text, reason) => {
  expect(() => parseAddress(text)).toThrow(reason);
});

test.each(["?token=x", "?hm=x", "?v=2", "?x", "#access_token=x"])("%s is neither shared nor shown", (end) => {
  expect([shareableUrl(REPLAY + end), shareableUrl(`list.json${end}`)]).toEqual([null, null]);
  expect(addressLabel(REPLAY + end)).toBe(`${REPLAY}…`);
});

test("a URL is shared unless it holds a credential", () => {
  expect([shareableUrl(REPLAY), shareableUrl("list.json")]).toEqual([REPLAY, "list.json"]);
  expect(shareableUrl("https://me:secret@a.test/a")).toBeNull();
});

test("local addresses are told from public ones", () => {
  const local = [
    "localhost:80",
    "a.localhost",
    "127.0.0.1",
    "[::1]",
    "192.168.1.2",
    "172.20.0.1",
    "box",
    "box.local",
  ];
  const open = ["example.org", "172.32.0.1", "10.example.org", "localhost.example.org", "[2001:db8::1]"];
  expect([...local, ...open].filter((host) => isLocalUrl(`http://${host}/`))).toEqual(local);
  expect(isLocalUrl("file:///viewer.html")).toBe(true);
});

test("a link's view passes on nothing that could be a credential", () => {
  const signed = encodeURIComponent(`${REPLAY}?hmac=secret`);
  expect(parsed(`https://v.test/?token=secret#t=5&file=k&versus=${signed}&episode=1z`)).toEqual([
    "1z",
    "t=5",
  ]);
  expect(parsed(`https://v.test/#versus=${ENCODED}&episode=1z`)).toEqual(["1z", `versus=${ENCODED}`]);
});

test("a link that is cut anywhere before its data says so, and other fragments are harmless", () => {
  const link = "https://v.test/viewer/#t=122&unit=T21&edit=5%3AT04%3Dhold&episode";
  for (let length = link.indexOf("#") + 2; length < link.length; length++) {
    expect(() => parseAddress(link.slice(0, length)), link.slice(0, length)).toThrow(/cut short/);
  }
  for (const url of ["https://v.test/?t=1#chrome=0", "https://v.test/#about", `${REPLAY}#t=5`]) {
    expect(parseAddress(url).url).toBe(url.replace(/#.*/, ""));
  }
});
