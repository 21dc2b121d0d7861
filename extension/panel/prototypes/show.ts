/** Opens the library of prototypes over the panel, or one prototype in it. */
export async function showPrototypes(id?: string): Promise<void> {
  (await import('./library.tsx')).openLibrary(id);
}
