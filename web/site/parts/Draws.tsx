import { Facts } from "../../guide";

/** The words that a plan or a search cannot do without. */
export const Draws = () => (
  <Facts
    facts={[
      [
        "Draw",
        "One of the game's random numbers. Their order is fixed, so a floor follows from how many have been used up. Chests, bushes, battles, awake enemies and townspeople use some.",
      ],
      [
        "Frame",
        "A sixtieth of a second. The game counts them from 0 to 31 over and over, and throws that many draws away as a floor loads. So there are 32 timings, among which no hand can choose.",
      ],
      ["Seed", "Where the draws start. Saving the game picks one of 112, and loading that save starts from it again."],
    ]}
  />
);
