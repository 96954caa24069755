// What a battery save tells of the cave's first floor.

import { Card, Notice, Part, Remark, counted, usePlace } from "../../guide";
import type { Arrivals } from "../answers";
import { useJob, useOpened } from "../context";
import { Steps } from "../parts/fields";
import { FloorList } from "../parts/FloorList";
import { useSlot } from "../parts/played";
import { Wanted } from "../parts/Wanted";
import { Working } from "../parts/Working";
import { USUAL_FORM } from "../seeds/search";
import type { Given } from "../setup";

interface Props {
  save: Given;
  slot: number;
  wanted: string;
}

export function FirstFloor({ save }: { save: Given }) {
  const { slot, saved, select } = useSlot(save);
  const { wanted, seen } = usePlace().place.options;
  const floor = useOpened().guide?.first_floor;
  if (!slot) return saved.problem ? <Notice isError>{saved.problem}</Notice> : null;
  return (
    <>
      <div class="fields">{select}</div>
      <Part title={`Before you enter floor ${floor}`}>
        <Card>
          <div class="fields">
            <Wanted label="What you want there" />
          </div>
          {wanted && <Prospects save={save} slot={slot} wanted={wanted} />}
        </Card>
      </Part>
      <Part title={`Already on floor ${floor}?`}>
        <Card>
          <Remark>If you came straight from this save, say what you have found and met, to get the floor's map.</Remark>
          <div class="fields">
            <Wanted option="seen" label="What you have seen" hint="a chest's item, a monster, or “3 chests”" />
          </div>
        </Card>
        {seen && <Matches save={save} slot={slot} wanted={seen} />}
      </Part>
    </>
  );
}

const useArrivals = (job: string, { save, slot, wanted }: Props) =>
  useJob<Arrivals>(job, `${slot} ${wanted}`, async (ask, show) => show(await ask.arrivals(save, slot, wanted)));

function Prospects(props: Props) {
  const [job, restart] = useArrivals("prospects", props);
  return (
    <Working job={job} restart={restart} doing="Going through the floors…">
      {({ verdict, steps }) => (
        <div class="plans">
          <p>{verdict}</p>
          <Steps steps={steps} />
        </div>
      )}
    </Working>
  );
}

function Matches(props: Props) {
  const [job, restart] = useArrivals("matches", props);
  const { save, slot } = props;
  return (
    <Working job={job} restart={restart} doing="Going through the floors…">
      {({ floor, hits }) => (
        <>
          <p role="status">
            {counted(hits.length, "floor fits", "floors fit")}.{" "}
            {hits.length > 1 && "Add something else that you have seen, or compare the maps."}
            {hits.length === 0 &&
              "Check the names. After a long walk or a battle on the way, only a save state can tell."}
          </p>
          <FloorList
            floors={hits}
            keyOf={({ skip }) => `arrival ${slot} ${skip}`}
            heading={({ chests, enemies }) => (
              <b>{`${counted(chests.length, "chest")}, ${counted(enemies.length, "enemy", "enemies")}`}</b>
            )}
            draw={(ask, hit) => ask.hitPicture({ ...USUAL_FORM, depth: `${floor}`, start: "save", slot }, save, hit)}
          />
        </>
      )}
    </Working>
  );
}
