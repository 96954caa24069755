import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { download } from "../download";

interface Props {
  png: Uint8Array;
  /** The name of its file. */
  name: string;
  alt: string;
  children?: ComponentChildren;
}

/** A picture that fits the window, or that can be scrolled at its full size. */
export function Drawing({ png, name, alt, children }: Props) {
  const [isFullSize, setFullSize] = useState(false);
  const address = useMemo(() => URL.createObjectURL(new Blob([png as BlobPart], { type: "image/png" })), [png]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <figure class={isFullSize ? "drawing full-size" : "drawing"}>
      <div tabIndex={isFullSize ? 0 : undefined}>
        <img src={address} alt={alt} onClick={() => setFullSize(!isFullSize)} />
      </div>
      <figcaption class="row">
        <button onClick={() => setFullSize(!isFullSize)}>{isFullSize ? "Fit" : "Full size"}</button>
        <button onClick={() => download(name, png)}>Download PNG</button>
        {children}
      </figcaption>
    </figure>
  );
}
