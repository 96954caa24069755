import type { Guide } from "./data/guide";

export function Footer({ guide }: { guide: Guide }) {
  return (
    <footer>
      {guide.left_out.length > 0 && (
        <>
          <b>Left out of this guide:</b>
          <ul id="left-out">
            {guide.left_out.map((reason) => (
              <li>{reason}</li>
            ))}
          </ul>
        </>
      )}
      <p>
        Chances are computed from the cartridge's rules, for random numbers that nobody has steered. The cave's are for
        a party that knows no spell and has found no Iris treasure and no Providence. {guide.multiworld}
      </p>
      <p class="keys">
        <kbd>←</kbd> and <kbd>→</kbd> change the floor, and <kbd>/</kbd> searches everything.
      </p>
      <p>
        Made by romdelve {guide.version} from {guide.image.label}, MD5 <code>{guide.image.md5}</code>.
      </p>
    </footer>
  );
}
