// What the tests of the debugger and in the browser share: a program, the command, and VICE without a display.

import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ugb64 = resolve(process.env.UGB64 ?? "../../target/debug/ugb64");

const roms = process.env.C64_ROMS ?? "/usr/share/open-roms/C64";

export const unseenVice = [
  ...["-console", "-default", "-warp", "+sound", "-sounddev", "dummy", "-drive8type", "0"],
  ...["kernal", "basic", "chargen"].flatMap((rom) => [`-${rom}`, join(roms, rom)]),
];

const files = {
  "game.bas": `' Three foes march across the screen.
TYPE foe
  x AS BYTE
  speed AS BYTE
END TYPE

DIM foes(3) AS foe, score AS WORD
GLOBAL foes, score
INCLUDE "parts/march.bas"

title$ = "invaders"
DO
  FOR i = 0 TO 2
    march[i]
  NEXT
  LOCATE 0, 0: PRINT title$; score
  WAIT VBL
LOOP
`,
  "parts/march.bas": `PROCEDURE march[nth AS BYTE]
  foes(nth).speed = nth + 1
  ADD foes(nth).x, foes(nth).speed
  score = score + 10
END PROC
`,
};

/** Writes the program into a new temporary folder. Its name would upset a shell, and needs escapes in a URI. */
export function writeSample(): { scratch: string; folder: string } {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "ugb64-")));
  const folder = join(scratch, "Invaders [C64]");
  mkdirSync(join(folder, "parts"), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return { scratch, folder };
}
