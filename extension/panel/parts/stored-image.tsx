import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { getFile } from '../../storage/files.ts';

/** An image from the file store. */
export function StoredImage(props: { id: string; class: string; alt: string }): ComponentChildren {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    const made = getFile(props.id).then((blob) => blob && URL.createObjectURL(blob));
    void made.then(setUrl);
    return () => void made.then((address) => address && URL.revokeObjectURL(address));
  }, [props.id]);
  return url && <img class={props.class} src={url} alt={props.alt} />;
}
