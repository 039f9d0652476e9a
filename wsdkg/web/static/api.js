// Calls to the server.

import { $ } from "./dom.js";

let token = sessionStorage.getItem("token");
let asking = null;

function askForToken() {
  asking ??= new Promise((resolve) => {
    $("token").value = "";
    $("login").addEventListener("close", resolve, { once: true });
    $("login").showModal();
  }).then(() => {
    asking = null;
    token = $("token").value.trim();
    sessionStorage.setItem("token", token);
  });
  return asking;
}

async function call(path, options) {
  for (;;) {
    const headers = { ...options.headers, ...(token && { Authorization: `Bearer ${token}` }) };
    const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
      throw new Error("The server does not answer: is wsdkg serve still running?");
    });
    if (response.status === 401) {
      await askForToken();
      if (token) continue;
    }
    if (!response.ok) {
      const problem = await response.json().catch(() => ({}));
      throw new Error(problem.detail ?? `The server failed (${response.status}).`);
    }
    return response.headers.get("Content-Type").includes("json") ? response.json() : response.blob();
  }
}

export const get = (path, query = {}, signal = null) =>
  call(`${path}?${new URLSearchParams(query)}`, { signal });

export const post = (path, body, signal) =>
  call(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  });
