// Filters each list of examples. Without scripts, the page shows every example.
for (const list of document.querySelectorAll(".examples")) {
  const filters = list.querySelector(".filters");
  const more = list.querySelector("button");
  const step = Number(list.dataset.step);
  const cards = [...list.querySelectorAll("article")].map((node) => ({
    node,
    facets: JSON.parse(node.dataset.facets),
    text: [...node.querySelectorAll(".text, .id")].map((n) => n.textContent).join("\n").toLowerCase(),
  }));
  let limit = step;

  const show = () => {
    const chosen = [...filters.querySelectorAll("select")].filter((select) => select.value);
    const text = filters.querySelector("input").value.trim().toLowerCase();
    let matches = 0;
    for (const card of cards) {
      const fits = card.text.includes(text) && chosen.every((s) => card.facets[s.name].includes(s.value));
      if (fits) matches += 1;
      card.node.hidden = !fits || matches > limit;
    }
    more.hidden = matches <= limit;
    list.querySelector(".count").textContent = matches
      ? `Showing ${Math.min(matches, limit)} of ${matches}`
      : "No example fits these filters.";
  };

  filters.addEventListener("input", () => { limit = step; show(); });
  more.addEventListener("click", () => { limit += 4 * step; show(); });
  // After Back, a browser restores the controls late, and fires no event on them.
  window.addEventListener("pageshow", () => setTimeout(show));
  filters.hidden = false;
  show();
}
