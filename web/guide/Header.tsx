import { useSurroundings } from "./context";
import type { Route } from "./routes";
import { SearchField } from "./search/SearchField";

export function Header({ routes, current }: { routes: Route[]; current: string | undefined }) {
  const { journey, book } = useSurroundings();
  const tabs = routes.filter((route) => route.title);
  return (
    <header>
      <b class="brand">{book?.guide.image.label ?? "romdelve"}</b>
      {book && <SearchField />}
      <nav aria-label="Sections">
        {tabs.map(({ name, title }) => (
          <a key={name} href={journey.latest(name)} data-resumes={name} aria-current={name === current && "page"}>
            {title}
          </a>
        ))}
      </nav>
    </header>
  );
}
