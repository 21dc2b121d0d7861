/** Shares a value until the running script yields. The page cannot change before then. */
export function perTask<T>(create: () => T): () => T {
  let value: T | undefined;
  return () => {
    if (value === undefined) {
      value = create();
      queueMicrotask(() => {
        value = undefined;
      });
    }
    return value;
  };
}
