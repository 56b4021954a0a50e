const form = document.querySelector('form');
const findings = [...document.querySelectorAll('article')].map((element) => ({
  element,
  text: `${element.textContent} ${element.dataset.also}`.toLowerCase(),
}));

function filter() {
  const words = form.words.value.toLowerCase().trim();
  for (const { element, text } of findings) {
    element.hidden = !text.includes(words) || !element.dataset.kind.includes(form.kind.value);
  }
  const shown = findings.filter(({ element }) => !element.hidden).length;
  form.querySelector('output').value = `${shown} of ${findings.length} shown`;
}

// A wide row is scrolled to its cell in dispute when it first comes into view.
const rows = new IntersectionObserver((entries) => {
  for (const { target: row } of entries.filter((entry) => entry.isIntersecting)) {
    const cell = row.querySelector('.own').parentElement;
    row.scrollLeft = cell.offsetLeft + cell.offsetWidth - row.clientWidth + 2;
    rows.unobserve(row);
  }
});

document.querySelectorAll('.row').forEach((row) => rows.observe(row));
form.addEventListener('input', filter);
form.addEventListener('submit', (event) => event.preventDefault());
form.hidden = !findings.length;
filter();
