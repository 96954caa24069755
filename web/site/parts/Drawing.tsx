// A picture that can be zoomed and scrolled.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { hasRoom } from "../../guide";
import { download } from "../download";

export interface Point {
  x: number;
  y: number;
}

interface Props {
  png: Uint8Array;
  /** The name of its file. */
  name: string;
  alt: string;
  /** The pixel to start at, which gets a ring. */
  spot?: Point;
  children?: ComponentChildren;
}

const SCALES = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4];
/** Below this, the labels on a map cannot be read. */
const LEGIBLE = 0.75;
const SCALE_FOR_A_SPOT = 2;

export function usePngAddress(png: Uint8Array): string {
  const address = useMemo(() => URL.createObjectURL(new Blob([png as BlobPart], { type: "image/png" })), [png]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return address;
}

/** A PNG file gives its size in its first chunk. */
function sizeOf({ buffer, byteOffset }: Uint8Array): Point {
  const header = new DataView(buffer, byteOffset);
  return { x: header.getUint32(16), y: header.getUint32(20) };
}

export function Drawing({ png, name, alt, spot, children }: Props) {
  const [size, address, frame] = [sizeOf(png), usePngAddress(png), useRef<HTMLDivElement>(null)];
  const middle = { x: size.x / 2, y: size.y / 2 };
  const isTooWide = !hasRoom() && size.x * LEGIBLE > innerWidth;
  const first = spot ? SCALE_FOR_A_SPOT : isTooWide ? LEGIBLE : undefined;
  /** Without a scale, it fits the window. */
  const [view, setView] = useState<{ scale?: number; centre: Point }>({ scale: first, centre: spot ?? middle });

  useLayoutEffect(() => {
    const [box, { scale = 0, centre }] = [frame.current, view];
    box?.scrollTo(centre.x * scale - box.clientWidth / 2, centre.y * scale - box.clientHeight / 2);
  }, [view]);

  /** Goes to the next scale in that direction, around a point of the window, or else the middle of what is seen. */
  function zoom(direction: 1 | -1, around?: { clientX: number; clientY: number }) {
    const [box, image] = [frame.current, frame.current?.querySelector("img")].map((it) => it?.getBoundingClientRect());
    if (!box || !image) return;
    const now = image.width / size.x;
    const { clientX, clientY } = around ?? { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
    const scale = direction > 0 ? SCALES.find((it) => it > now * 1.1) : SCALES.findLast((it) => it < now / 1.1);
    setView({ scale: scale ?? now, centre: { x: (clientX - image.x) / now, y: (clientY - image.y) / now } });
  }

  const { scale } = view;
  return (
    <figure class={`drawing ${scale ? "zoomed" : ""} ${scale && scale > 1 ? "enlarged" : ""}`}>
      <div ref={frame} tabIndex={scale ? 0 : undefined}>
        <div class="sheet">
          <img
            src={address}
            alt={alt}
            style={scale ? { width: `${size.x * scale}px`, height: `${size.y * scale}px` } : undefined}
            onClick={(event) => zoom(1, event)}
          />
          {spot && (
            <span class="ring" style={{ left: `${(100 * spot.x) / size.x}%`, top: `${(100 * spot.y) / size.y}%` }} />
          )}
        </div>
      </div>
      <figcaption class="row">
        <button aria-label="Zoom out" onClick={() => zoom(-1)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoom(1)}>
          +
        </button>
        <button disabled={!scale} onClick={() => setView({ centre: middle })}>
          Fit
        </button>
        <button onClick={() => download(name, png)}>Download PNG</button>
        {children}
      </figcaption>
    </figure>
  );
}
