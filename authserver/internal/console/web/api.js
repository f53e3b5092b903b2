// Calls the server, and keeps this tab's session.

export const session = () => JSON.parse(sessionStorage.getItem("session"));

export function setSession(value) {
  sessionStorage.setItem("session", JSON.stringify(value));
  dispatchEvent(new Event("redraw"));
}

export async function call(name, args = {}) {
  const token = session()?.token ?? "";
  const response = await fetch(`api/${name}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${token}` },
    body: JSON.stringify(args),
    signal: AbortSignal.timeout(60000),
  }).catch(() => {
    throw new Error("the server does not answer");
  });
  if (response.ok) return response.json();
  const isFault = response.headers.get("Content-Type") === "application/json";
  const refusal = isFault ? (await response.json()).error : { message: await response.text() };
  if (refusal.code === "not_logged_in" && session()?.token === token) setSession(null);
  throw new Error(refusal.message);
}
