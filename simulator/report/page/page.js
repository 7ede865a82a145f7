// Builds the page from the data that html.cpp wrote. Text goes in only as text nodes, never as HTML.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const NO_LAUNCH = {description: "", caveats: [], remarks: [], lines: []};

// The source rows that can be chosen, in order: {place, text, line, findings, node}.
let choices = [];
let chosen = null;
let moveStep = () => {};

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter((child) => child !== null));
  return node;
}

const samePlace = (a, b) => a !== null && a.file === b.file && a.line === b.line;
const nameOf = (place) => `${data.files[place.file].name}:${place.line}`;
const currentKernel = () => data.kernels[byId("kernel").selectedIndex];

function currentView() {
  const index = byId("launch").selectedIndex;
  return (index > 0 ? currentKernel().launches[index - 1] : currentKernel()?.sum) ?? NO_LAUNCH;
}

function linkTo(place, kernelName) {
  if (place === null) return null;
  const link = element("a", "", nameOf(place));
  link.href = "#source";
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const holdsPlace = (kernel) => kernel.sum.lines.some((i) => samePlace(data.lines[i].place, place));
    const index = data.kernels.findIndex(kernelName ? (k) => k.name === kernelName : holdsPlace);
    if (index >= 0) byId("kernel").selectedIndex = index;
    showKernel(place);
    chosen.node.focus();
  });
  return link;
}

function findingCard(finding) {
  const other = samePlace(finding.other_place, finding.place ?? {}) ? null : finding.other_place;
  return element("div", "finding grade3",
      element("h3", "", finding.title, " ", linkTo(finding.place, finding.kernel), " ",
              linkTo(other, finding.kernel)),
      element("p", "", finding.message),
      finding.fix ? element("p", "grade0 graded", `Fix: ${finding.fix}`) : null);
}

function remarkTable(remarks, columns) {
  return element("table", "", ...remarks.map((remark) => element("tr", `grade${remark.grade}`,
      element("th", "", remark.subject),
      ...columns.map((key) => element("td", key === "verdict" || key === "ratio" ? "graded" : "",
                                      remark[key])))));
}

// The picture of a line's worst request, with buttons that go through it a step at a time.
function requestParts(request) {
  const layout = layoutOf(request, data);
  const picture = element("div", "");
  const label = element("span", "");
  let step = 0;
  moveStep = (by) => {
    step = (step + by + layout.steps + 1) % (layout.steps + 1);
    label.textContent = step === 0 ? `every ${layout.stepName}` : `${step} of ${layout.steps}`;
    picture.replaceChildren(drawRequest(request, layout, step));
  };
  moveStep(0);
  const button = (text, name, by) => {
    const node = element("button", "", text);
    node.ariaLabel = `${name} ${layout.stepName}`;
    node.addEventListener("click", () => moveStep(by));
    return node;
  };
  const remark = request.remark;
  return [
    element("div", "request",
        element("div", "",
            element("h3", "", `${remark.grade > 0 ? "The worst" : "One"} request: ` +
                              `${remark.subject}, ${request.array}`),
            element("p", "quiet", `warp ${request.warp} of block (${request.block.join(", ")}), ` +
                                  `${request.width} byte${request.width > 1 ? "s" : ""} a lane`)),
        element("div", `score grade${remark.grade}`,
            element("b", "", remark.figures), element("p", "graded", remark.verdict))),
    picture,
    element("div", "stepper", element("p", "quiet", layout.caption),
            button("←", "Previous", -1), label, button("→", "Next", 1)),
  ];
}

function choose(choice, scrollTo = "nearest") {
  chosen?.node.removeAttribute("aria-current");
  chosen?.node.setAttribute("tabindex", -1);
  chosen = choice;
  moveStep = () => {};
  if (!choice) {
    byId("detail").replaceChildren(element("p", "quiet", "No memory requests."));
    return;
  }
  const {place, text, line, findings, node} = choice;
  node.setAttribute("aria-current", true);
  node.setAttribute("tabindex", 0);
  node.scrollIntoView({block: scrollTo});
  byId("detail").replaceChildren(
      element("p", "quiet", nameOf(place), line ? `, ${line.active_percent}% of lanes active` : null),
      element("h2", "", text.trim()),
      ...(data.findings.length > 1 ? findings.map(findingCard) : []),
      remarkTable(line?.remarks ?? [], ["verdict", "figures", "requests"]),
      ...(line?.worst ? requestParts(line.worst) : []));
}

function sourceRow(place, text, line, findings, wanted) {
  const node = element("div", "row", element("span", "number", place.line), element("code", "", text));
  if (!line && findings.length === 0 && !wanted) return node;
  const worst = line?.remarks.reduce((a, b) => b.grade > a.grade ? b : a, line.remarks[0]);
  if (findings.length > 0 || worst) node.classList.add(`grade${findings.length ? 3 : worst.grade}`);
  node.append(element("span", "badge", findings[0]?.kind ?? worst?.ratio ?? ""));
  node.setAttribute("role", "button");
  node.tabIndex = -1;
  const choice = {place, text, line, findings, node};
  node.addEventListener("click", () => choose(choice));
  choices.push(choice);
  return node;
}

// Chooses `wanted` if it is given, else a finding's line, else the costliest.
function showView(wanted = null) {
  const view = currentView();
  const lines = view.lines.map((index) => data.lines[index]);
  const name = currentKernel()?.name;
  // A mistake of the host's may involve no kernel, and then shows beside each.
  const findings = data.findings.filter((finding) => [name, ""].includes(finding.kernel));
  const places = [wanted, ...findings.flatMap((finding) => [finding.place, finding.other_place]),
                  ...lines.map((line) => line.place)].filter((place) => place !== null);
  byId("totals").replaceChildren(
      element("p", "", element("b", "", name ?? ""), " ", element("span", "quiet", view.description)),
      ...view.caveats.map((caveat) => element("p", "grade1 graded", caveat)),
      remarkTable(view.remarks, ["requests", "figures", "ratio"]));

  choices = [];
  byId("source").replaceChildren();
  for (const file of new Set(places.map((place) => place.file))) {
    const listing = element("div", "", element("h2", "", data.files[file].name));
    let previous = 0;
    for (const [number, text] of data.files[file].rows) {
      if (number > previous + 1) listing.append(element("div", "row", element("span", "number", "⋯")));
      previous = number;
      const place = {file, line: number};
      const here = (other) => samePlace(other, place);
      listing.append(sourceRow(place, text, lines.find((line) => here(line.place)),
          findings.filter((finding) => here(finding.place) || here(finding.other_place)), here(wanted)));
    }
    byId("source").append(listing);
  }
  choose(choices.find((choice) => samePlace(choice.place, places[0])), "center");
}

function showKernel(wanted = null) {
  const launches = currentKernel()?.launches ?? [];
  let number = 1;
  const options = launches.map((launch) => {
    const first = number;
    number += launch.launches;
    const which = launch.launches > 1 ? `${first} to ${number - 1}` : first;
    return new Option(`${which}, from ${launch.from}`);
  });
  byId("launch").replaceChildren(new Option(`all ${number - 1}, added together`), ...options);
  byId("launch").parentElement.hidden = launches.length < 2;
  showView(wanted);
}

function onKey(event) {
  if (event.target.tagName === "SELECT" || event.altKey || event.ctrlKey || event.metaKey) return;
  const lineMove = {ArrowUp: -1, ArrowDown: 1}[event.key];
  const stepMove = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (lineMove && chosen) {
    choose(choices[choices.indexOf(chosen) + lineMove] ?? chosen);
    chosen.node.focus();
  } else if (stepMove) {
    moveStep(stepMove);
  } else {
    return;
  }
  event.preventDefault();
}

function start() {
  byId("headline").textContent = data.headline;
  byId("headline").className = data.findings.length > 0 ? "grade3" : "grade0";
  byId("findings").append(...data.findings.map(findingCard), ...data.notes.map((note) =>
      element("div", "finding grade1", element("p", "", linkTo(note.place), note.message))));

  // Open on what is most wrong.
  const excessOf = (kernel) => data.lines[kernel.sum.lines[0]]?.excess ?? 0;
  const most = Math.max(...data.kernels.map(excessOf));
  const first = data.kernels.find((kernel) => kernel.name === data.findings[0]?.kernel) ??
                data.kernels.find((kernel) => excessOf(kernel) === most);
  byId("kernel").append(...data.kernels.map((k) => new Option(k.name, k.name, false, k === first)));
  byId("kernel").parentElement.hidden = data.kernels.length === 0;
  byId("kernel").addEventListener("change", () => showKernel());
  byId("launch").addEventListener("change", () => showView());
  document.addEventListener("keydown", onKey);
  showKernel();
}

start();
