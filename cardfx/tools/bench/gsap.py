"""GSAP as a contender, in a Node process that takes its turns with the rest and times itself."""

from __future__ import annotations

import contextlib
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import numpy as np

from cardfx.common.arrays import Floats
from cardfx.tools.bench.harness import FRAME, Contender, Workload
from cardfx.tools.errors import UserError

# It moves plain objects, which is GSAP's cheapest target: no DOM, and nothing to draw.
_SCRIPT = """
const { gsap } = require(process.argv[1]);
gsap.ticker.remove(gsap.updateRoot);
let now = gsap.globalTimeline.time(), cards = [], orders = [];

function setOut(origins, ends, durations) {
  cards = origins.map(([x, y, angle]) => ({ x, y, angle }));
  orders = ends.map((end, i) => [cards[i], ...end, durations[i]]);
}
function start() {
  for (const [card, x, y, angle, duration] of orders)
    gsap.to(card, { x, y, angle, duration, ease: "power1.out" });
}
function timed(job) {
  const began = process.hrtime.bigint();
  job();
  return Number(process.hrtime.bigint() - began) / 1e9;
}
const commands = {
  load(origins, ends, durations) {
    // A warm-up, so that the JIT has compiled GSAP as it would have in a running page.
    const some = (list) => Array.from({ length: 1000 }, (_, i) => list[i % list.length]);
    for (let lap = 0; lap < 3; lap++) {
      setOut(some(origins), some(ends), some(durations));
      start();
      for (let frame = 0; frame < 20; frame++) gsap.updateRoot((now += 1 / 64));
      gsap.globalTimeline.clear();
    }
    setOut(origins, ends, durations);
    return null;
  },
  start: () => timed(start),
  // The tweens lie scattered until a full collection, which some processes never have.
  compact: () => (gc(), null),
  update: (dt) => timed(() => gsap.updateRoot((now += dt))),
  poses: () => cards.map((card) => [card.x, card.y, card.angle]),
};
require("readline").createInterface({ input: process.stdin })
  .on("line", (line) => {
    const [name, ...values] = JSON.parse(line);
    console.log(JSON.stringify(commands[name](...values)));
  })
  .on("close", () => process.exit());
"""


def gsap_versions(folder: Path) -> dict[str, str]:
    """The versions of GSAP and Node. It refuses a machine that lacks either."""
    try:
        version = json.loads((_package(folder) / "package.json").read_bytes())["version"]
    except (OSError, ValueError, KeyError, TypeError):
        raise UserError(
            f"{folder} holds no node_modules/gsap; run: npm install --prefix {folder} gsap"
        ) from None
    node = subprocess.run([_node(), "--version"], capture_output=True, text=True, check=False)
    return {"gsap": str(version), "node": node.stdout.strip().removeprefix("v")}


def _package(folder: Path) -> Path:
    return folder.resolve() / "node_modules" / "gsap"


def _node() -> str:
    if (node := shutil.which("node")) is None:
        raise UserError("--gsap needs Node.js, and there is no `node` on the PATH; install it")
    return node


class Gsap(Contender):
    """A tween on each of some plain objects, with the GSAP that is installed in `folder`."""

    def __init__(self, folder: Path, work: Workload) -> None:
        super().__init__(work)
        self._folder = folder
        self._process = subprocess.Popen(
            [_node(), "--expose-gc", "-e", _SCRIPT, str(_package(folder))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self._ask("load", work.origins.tolist(), work.ends.tolist(), work.durations.tolist())

    def timed_start(self) -> float:
        return float(self._ask("start"))

    def timed_update(self, dt: float = FRAME) -> float:
        self.time += dt
        return float(self._ask("update", dt))

    def warm_up(self) -> None:
        super().warm_up()
        self._ask("compact")

    def poses(self) -> Floats:
        return np.array(self._ask("poses"), float)

    def close(self) -> None:
        with contextlib.suppress(OSError), self._process:
            self._process.kill()

    def _ask(self, *words: Any) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        try:
            print(json.dumps(words), file=self._process.stdin, flush=True)
            return json.loads(self._process.stdout.readline())
        except (OSError, ValueError):
            self.close()
            raise UserError(
                f"Node could not run the GSAP in {self._folder}; install GSAP 3 there afresh"
            ) from None
