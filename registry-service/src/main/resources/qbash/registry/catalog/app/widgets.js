// Forms, tables and charts, which the design systems style. All data goes into the page as text.

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.map((child) => child ?? ""));
  return element;
}

/** Keeps it from being done twice at once, and shows a failure after the element. */
function action(element, work) {
  const problem = make("p", { className: "error", role: "alert" });
  return async (event) => {
    event.preventDefault();
    if (element.ariaBusy === "true") {
      return;
    }
    element.ariaBusy = "true";
    problem.remove();
    try {
      await work();
    } catch (failure) {
      problem.textContent = failure.message;
      element.after(problem);
      if (!(failure instanceof CallError)) {
        report(String(failure));
      }
    } finally {
      element.ariaBusy = "false";
    }
  };
}

function valuesOf(form) {
  const values = Object.fromEntries(new FormData(form));
  for (const input of form.querySelectorAll("input[name], select[name]")) {
    const isOneOfMany = input.type === "checkbox" && form.elements[input.name] instanceof RadioNodeList;
    if (isOneOfMany || input.type === "select-multiple") {
      values[input.name] = new FormData(form).getAll(input.name);
    } else if (input.type === "checkbox") {
      values[input.name] = input.checked;
    } else if (input.type === "number" || input.type === "range") {
      values[input.name] = input.value === "" ? null : input.valueAsNumber;
    }
  }
  return values;
}

qbash.form = (form, submit) =>
  form.addEventListener(
    "submit",
    action(form, async () => {
      await submit(valuesOf(form));
      form.reset();
    }),
  );

qbash.button = (label, work) => {
  const button = make("button", { type: "button", className: "secondary" }, label);
  button.addEventListener("click", action(button, work));
  return button;
};

qbash.table = (element, rows, columns) => {
  const head = make("tr", {}, ...Object.keys(columns).map((heading) => make("th", { scope: "col" }, heading)));
  const body = rows.map((row) => make("tr", {}, ...Object.values(columns).map((cell) => make("td", {}, cell(row)))));
  element.replaceChildren(
    rows.length > 0
      ? make("div", { className: "table" }, make("table", {}, make("thead", {}, head), make("tbody", {}, ...body)))
      : make("p", { className: "muted" }, "Nothing here yet."),
  );
};

function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.textContent = text;
  return element;
}

qbash.chart = (element, { type = "bar", label = "", points }) => {
  const [width, top, bottom] = [element.clientWidth || 600, 20, 180];
  const values = points.map(([, value]) => value);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const step = width / points.length;
  const x = (index) => step * (index + 0.5);
  const y = (value) => bottom - ((value - low) / (high - low || 1)) * (bottom - top);
  const bar = Math.min(step * 0.7, 64);
  const marks =
    type === "line"
      ? [shape("polyline", { points: values.map((value, index) => `${x(index)},${y(value)}`).join(" ") })]
      : values.map((value, index) =>
          shape("rect", {
            x: x(index) - bar / 2,
            y: y(Math.max(0, value)),
            width: bar,
            height: Math.abs(y(value) - y(0)),
          }),
        );
  const labelEvery = Math.ceil(64 / step);
  const labels = points.flatMap(([name, value], index) =>
    index % labelEvery
      ? []
      : [
          shape("text", { x: x(index), y: y(Math.max(0, value)) - 6 }, value.toLocaleString()),
          shape("text", { x: x(index), y: bottom + 18 }, name),
        ],
  );
  const told = `${label}: ${points.map((point) => point.join(" ")).join(", ")}`;
  const chart = shape("svg", {
    class: "chart",
    viewBox: `0 0 ${width} ${bottom + 24}`,
    role: "img",
    "aria-label": told,
  });
  chart.append(shape("line", { x1: 0, x2: width, y1: y(0), y2: y(0) }), ...marks, ...labels);
  element.replaceChildren(...(points.length > 0 ? [chart] : []));
};
