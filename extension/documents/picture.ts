const modelSide = 1024;

/** The image, upright, on white, and with no side longer than `side`. */
export async function fitted(image: Blob, side: number): Promise<OffscreenCanvas> {
  const bitmap = await createImageBitmap(image);
  const scale = Math.min(side / Math.max(bitmap.width, bitmap.height), 1);
  const canvas = new OffscreenCanvas(Math.round(bitmap.width * scale) || 1, Math.round(bitmap.height * scale) || 1);
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  Object.assign(pen, { fillStyle: '#fff', imageSmoothingQuality: 'high' });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return canvas;
}

/** The image as a model gets it. */
export async function scaledJpeg(image: Blob): Promise<Blob> {
  return (await fitted(image, modelSide)).convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}
