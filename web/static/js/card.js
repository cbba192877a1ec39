// The table card's Print button.

document.querySelector(".print")?.addEventListener("click", () => print());
