// One fit: the terminal's verdict, its calibration plot and its weights.

/** @import {Fit, Picture, Run, Table} from "../../lib/types.js" */

import { box, card, h, hint, paragraphs, redrawn, wideTable, write } from "../../lib/dom.js";
import { chart } from "../../parts/chart/index.js";
import { commandLine } from "../../parts/command.js";
import { downloader } from "../../parts/weights.js";
import { statusBadge } from "./list.js";
import { heatMap } from "./tables.js";

/** @param {AbortSignal} signal */
export function fitDetail(signal) {
  const [name, path, leftOut, command] = [h("span"), h("code"), hint(), commandLine()];
  const verdict = redrawn(box("stack close result"), (/** @type {string[]} */ lines) => [
    paragraphs(lines),
  ]);
  const weights = redrawn(box("stack"), (/** @type {Table} */ table) => [
    table.rows.length > 0 ? wideTable(table) : null,
  ]);
  const tables = redrawn(box("heat-maps"), (/** @type {Picture[]} */ all) => all.map(heatMap));
  const plot = chart({ title: "Calibration on held-out rows", height: 260, signal });
  const download = downloader(signal);
  const calibration = card(
    "Calibration on held-out rows",
    plot.element,
    hint("Each point is a tenth of the rows. Where the fit is right, it lies on the ideal line."),
  );
  const element = box(
    "stack",
    h(
      "section",
      { class: "card", "aria-label": "The fit" },
      h("h2", { class: "title" }, name, statusBadge("finished")),
      verdict.element,
    ),
    calibration,
    card(
      "Weights",
      box("spread outlet", hint("In ", path), download.element),
      weights.element,
      tables.element,
      leftOut,
    ),
    command.element,
  );

  /** @type {(run: Run, fit: Fit) => void} */
  function show(run, fit) {
    const { axes, lines } = fit.calibration;
    write(name, run.name);
    write(path, fit.file);
    write(leftOut, fit.left_out ?? "");
    verdict.show(fit.verdict);
    weights.show(fit.weights);
    tables.show(fit.tables);
    tables.element.hidden = fit.tables.length === 0;
    calibration.hidden = lines.length === 0;
    const series = lines.map((line, look) => ({ ...line, look, isSparse: line.name !== "ideal" }));
    plot.show({ series, x: axes[0], caption: axes[1], hasFractions: true });
    download.offer(`run:${run.name}`, run.config.game);
    command.showEach(`weightsmith inspect ${run.word}`, `# It was made by:\n${fit.command}`);
  }

  return { element, show };
}
