// The htmx swap style "patch": replace only the children that changed, matched by id, so that
// the others keep their focus, selection and hover. Every child of a patched region has an id.
function patch(region, incoming) {
  const focused = document.activeElement;
  const current = new Map([...region.children].map((child) => [child.id, child]));
  const wanted = [...incoming.children].map((child) =>
    current.get(child.id)?.isEqualNode(child) ? current.get(child.id) : child,
  );
  const kept = new Set(wanted);
  for (const child of [...region.children]) if (!kept.has(child)) child.remove();
  wanted.forEach((child, index) => {
    if (region.children[index] !== child) region.insertBefore(child, region.children[index] ?? null);
  });
  if (focused?.id && focused !== document.activeElement) {
    document.getElementById(focused.id)?.focus({ preventScroll: true });
  }
}

htmx.defineExtension("patch", {
  handleSwap(style, region, incoming) {
    if (style !== "patch") return false;
    region.dispatchEvent(new Event("patch:before"));
    patch(region, incoming);
    htmx.process(region);
    region.dispatchEvent(new Event("patch:after"));
    return [];
  },
});
