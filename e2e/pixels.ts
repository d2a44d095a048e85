/** How many pixels of a PNG, or of each frame of a GIF, have each of some `#rrggbb` colours. */
export function countColours(page, bytes, type, colours) {
  return page.evaluate(
    async ([base64, type, colours]) => {
      const decoder = new ImageDecoder({
        type,
        data: Uint8Array.from(atob(base64), (char) => char.charCodeAt(0)),
      });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const frames = [];
      for (let frameIndex = 0; frameIndex < decoder.tracks[0].frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        const pen = new OffscreenCanvas(image.displayWidth, image.displayHeight).getContext("2d");
        pen.drawImage(image, 0, 0);
        image.close();
        const view = new DataView(pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data.buffer);
        const wanted = colours.map((colour) => parseInt(colour.slice(1), 16));
        const counts = colours.map(() => 0);
        for (let at = 0; at < view.byteLength; at += 4) {
          const index = wanted.indexOf(view.getUint32(at) >>> 8);
          if (index >= 0) counts[index]++;
        }
        frames.push(counts);
      }
      return frames;
    },
    [bytes.toString("base64"), type, colours],
  );
}
