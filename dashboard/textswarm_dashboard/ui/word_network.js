export default function ({ parentElement, data, setTriggerValue }) {
  const holder = parentElement.querySelector("div.holder");
  parentElement.querySelector("style.colours").textContent = data.colours;
  if (holder.drawn !== data.svg) holder.innerHTML = holder.drawn = data.svg;
  const words = [...holder.querySelectorAll(".word")];
  const links = [...holder.querySelectorAll("line")];
  const wordAt = (event) => event.target.closest(".word")?.dataset.word;

  function lightUp(word) {
    const near = new Set([word]);
    for (const link of links) {
      const ends = link.dataset.ends.split(" ");
      if (link.classList.toggle("near", ends.includes(word))) ends.forEach((end) => near.add(end));
    }
    for (const other of words) other.classList.toggle("near", near.has(other.dataset.word));
    holder.classList.toggle("pointing", word !== undefined);
  }

  for (const word of words) word.classList.toggle("picked", word.dataset.word === String(data.picked));
  holder.classList.toggle("pickable", data.pickable);
  holder.onpointerover = (event) => lightUp(wordAt(event));
  holder.onpointerleave = () => lightUp(undefined);
  holder.onclick = (event) => {
    if (data.pickable && wordAt(event)) setTriggerValue("word", Number(wordAt(event)));
  };
}
