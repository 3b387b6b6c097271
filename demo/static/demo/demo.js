// Logging in or out inside the frame changes the CSRF token that this page was given.
function refreshToken() {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (!token) return;
  document.getElementById("csrf").dataset.token = token;
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = token;
}
document.addEventListener("submit", refreshToken, { capture: true });
