import { post, reporting } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { onSubmit } from "./parts.js";

/** @param {string} key */
async function signIn(key) {
  await post("/api/teach/sign-in", { key });
  location.reload();
}

/** `nimhall serve --class` opens the browser with a pass in the fragment. */
function useFragment() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  history.replaceState(null, "", location.pathname);
  if (key) reporting(byId("problem"), () => signIn(key));
}

onSubmit(byId("sign-in", HTMLFormElement), () => signIn(byId("key", HTMLInputElement).value));
addEventListener("hashchange", useFragment);
useFragment();
