// The scenario editor and the sheet editor. The server reads the form, and draws it again.
import { $, $$, ask, coalesced, fieldsOf, follow, morph, on, onSubmit, post, refill, sleep } from "./page.js";

const form = $("#draft");
let unsaved = false;
let queue = Promise.resolve();

function say(state) {
  if ($("#saved")) $("#saved").textContent = state;
}

// One request at a time, each reading the form as the one before left it.
function send(extra = {}) {
  return (queue = queue.then(async () => {
    const reshapes = extra.edit ?? extra.tuned;
    unsaved = false;
    $("#fields").inert = Boolean(reshapes);
    const reply = await ask(location.href, new URLSearchParams({ ...fieldsOf(form), ...extra }));
    $("#fields").inert = false;
    follow(reply);
    if (reply.error) unsaved = true;
    say(reply.error ? "Not saved" : unsaved ? "Saving…" : "Saved");
    if (reply.offline) setTimeout(typed, 3000);
    if (reply.fields === undefined) return;
    (reshapes ? redraw : morph)($("#fields"), reply.fields);
    morph($("#side"), reply.side);
    $("#tuning")?.replaceChildren();
    forecast();
  }));
}

// On a phone the mistakes and the forecast are far below, so their headline floats over the form.
async function forecast() {
  if (!$("#glance")) return;
  const glance = () => ($("#glance").textContent = $("#side .bad h2, #forecast .big")?.textContent ?? "");
  glance();
  await refill($("#forecast"));
  glance();
}

// Entries have moved, so every field takes the server's value. Only what is unfolded is kept.
function redraw(element, html) {
  const unfolded = $$("details[open]", element).map((details) => details.id);
  element.innerHTML = html;
  unfolded.forEach((id) => document.getElementById(id)?.setAttribute("open", ""));
}

function reveal(element) {
  for (let fold = element; (fold = fold?.closest("details")); fold = fold.parentElement) fold.open = true;
  const control = "input:not([type=hidden]), select, textarea, button";
  (element?.matches(control) ? element : element && $(control, element))?.focus();
}

const typed = coalesced(async () => {
  await sleep(250);
  if (unsaved) await send();
});

// Whatever refers to a name follows it, letter by letter.
let followers = [];
on("focusin", "[data-names]", ({ dataset, value }) => {
  const unique = $$(`[data-names=${dataset.names}]`).filter((name) => name.value === value).length === 1;
  followers = $$(`[list=${dataset.names}]`).filter((reference) => value && unique && reference.value === value);
});

form.addEventListener("input", ({ target }) => {
  for (const reference of target.dataset.names ? followers : []) {
    reference.value = target.value;
    reference.dispatchEvent(new Event("input", { bubbles: true }));
  }
  unsaved = true;
  say("Saving…");
  typed();
});

on("click", "[data-edit]", async ({ dataset: { edit } }) => {
  const [verb, path] = edit.split(" ");
  await send({ edit });
  if (verb === "remove") return document.getElementById(`add${path.replace(/\.\d+$/, "")}`)?.focus();
  reveal($$(":scope > .record, :scope > .line", document.getElementById(`f${path}`)).pop());
});

on("click", "[data-tuned]", ({ dataset: { tuned } }) => send({ tuned }));

on("click", "[data-find]", (link, event) => {
  event.preventDefault();
  let id = decodeURIComponent(link.hash.slice(1));
  while (id.includes(".") && !document.getElementById(id)) id = id.replace(/\.[^.]*$/, "");
  reveal(document.getElementById(id));
});

onSubmit(async (submitted, submitter) => {
  if (submitted === form) return send(fieldsOf(form, submitter).save ? { save: "yes" } : {});
  await (unsaved ? send() : queue);
  if (submitted.id !== "tune") return post(submitted, submitter);
  submitted.ariaBusy = "true";
  const reply = await ask("tune", new URLSearchParams(fieldsOf(submitted)));
  submitted.ariaBusy = null;
  follow(reply);
  morph($("#tuning"), reply.html ?? "");
});

addEventListener("beforeunload", (event) => $("#saved")?.textContent.match(/…|Not/) && event.preventDefault());
forecast();
