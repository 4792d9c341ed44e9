// The lobby, and the pages with nothing live on them.
import { $, $$, ask, follow, onSubmit, onUpload, post, refill, sleep } from "./page.js";

onSubmit(post);
onUpload(follow);

while ($("[data-reload]")) {
  await sleep(1500);
  const reply = await ask(location.href);
  if (!reply.offline && !reply.html?.includes("data-reload")) location.reload();
}

// One at a time, so that the solver stays free for whatever the host asks of it.
for (const element of $$("[data-live]")) await refill(element);
