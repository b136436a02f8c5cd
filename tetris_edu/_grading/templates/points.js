// Adds up the rubric points that a teacher chooses in the report, remembers them, and saves them as CSV.

/**
 * @typedef {{label: string, table: string[][], column: number, cells: Record<string, [number, string[]]>}} Gradebook
 *   `cells` has, for a student's number, their row of the table, and what their cell holds for each total
 * @typedef {{titles: string[], students: Record<string, {name: string, key: string}>, gradebooks: Gradebook[]}} Data
 */

const STORE = "tetris-edu points ";
const DESTINATION = `${STORE}destination`;

/** Give the browser a file to download. @param {string} name @param {Blob} file */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name @param {(string | number)[][]} table */
function save(name, table) {
  const quoted = (/** @type {string} */ cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const text = table.map((row) => `${row.map(String).map(quoted).join(",")}\r\n`).join("");
  download(name, new Blob(["\ufeff", text], { type: "text/csv" }));
}

/**
 * @param {Document} report this page, or one in a frame that runs no script of its own
 * @param {(left: number) => void} [tell] hears how many students are still to mark
 */
export function takePoints(report, tell) {
  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (report.getElementById(id));
  if (!part("points")) return;
  const { titles, students, gradebooks } = /** @type {Data} */ (JSON.parse(part("points").dataset.points ?? ""));
  const numbers = Object.keys(students);
  const rubricOf = (/** @type {string} */ number) => part(`rubric-${number}`);
  const criteria = (/** @type {string} */ number) => [...rubricOf(number).querySelectorAll("fieldset")];
  const chosen = (/** @type {string} */ number) =>
    criteria(number).map((set) => [...set.querySelectorAll("input")].find((input) => input.checked)?.value ?? "");
  /** @type {Map<string, number>} of the students who have points for every criterion */
  const totals = new Map();

  /** @param {string} number */
  function addUp(number) {
    const points = chosen(number);
    const open = points.filter((each) => !each).length;
    const sum = points.reduce((before, each) => before + Number(each), 0);
    if (!open) totals.set(number, sum);
    const text = !open ? String(sum) : open < points.length ? `${sum} so far` : "–";
    part(`total-${number}`).textContent = part(`listed-${number}`).textContent = text;
    const left = numbers.length - totals.size;
    part("marked").textContent = left
      ? `Still to mark: ${left} of ${numbers.length}. Their cells stay as they were.`
      : "Every closing task is marked.";
    tell?.(left);
  }

  /** A browser may refuse its storage. @param {() => void} use */
  function withStorage(use) {
    try {
      use();
    } catch {
      part("forgets").hidden = false;
    }
  }

  for (const [at, number] of numbers.entries()) {
    const key = STORE + students[number].key;
    withStorage(() => {
      const kept = localStorage.getItem(key)?.split(",") ?? [];
      criteria(number).forEach((set, criterion) =>
        set.querySelectorAll("input").forEach((input) => (input.checked = input.value === kept[criterion])),
      );
    });
    addUp(number);
    rubricOf(number).addEventListener("change", () => {
      addUp(number);
      withStorage(() => localStorage.setItem(key, chosen(number).join()));
    });
    if (at + 1 < numbers.length) {
      Object.assign(part(`next-${number}`), { href: `#s${numbers[at + 1]}-closing`, hidden: false });
    }
  }

  const destination = /** @type {HTMLSelectElement} */ (part("destination"));
  withStorage(() => {
    const kept = gradebooks.findIndex(({ label }) => label === localStorage.getItem(DESTINATION));
    if (kept >= 0) destination.selectedIndex = kept;
  });
  destination?.addEventListener("change", () =>
    withStorage(() => localStorage.setItem(DESTINATION, gradebooks[destination.selectedIndex].label)),
  );

  part("save-points").addEventListener("click", () => {
    const rows = numbers.map((number) => [students[number].name, ...chosen(number), totals.get(number) ?? ""]);
    save("closing-task.csv", [titles, ...rows]);
  });
  part("save-gradebook")?.addEventListener("click", () => {
    const { table, column, cells } = gradebooks[destination.selectedIndex];
    const filled = table.map((row) => [...row]);
    for (const [number, total] of totals) {
      const [row, values] = cells[number] ?? [];
      if (values) filled[row][column] = values[total];
    }
    save("gradebook.csv", filled);
  });
  part("points").hidden = false;
  part("no-script").hidden = true;
}
