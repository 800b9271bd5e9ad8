// Choosing a ready premise fills in the new film's fields, but never one that the host has written.
{
  const choices = [...document.querySelectorAll("input[name=premise]")];
  const { elements } = choices[0].form;
  const parts = ["title", "setting", "opening"];

  const isOwn = (part) => {
    const words = elements[part].value.trim();
    return words !== "" && !choices.some((choice) => choice.dataset[part] === words);
  };

  const fillIn = (choice) => {
    const own = parts.filter(isOwn);
    for (const part of parts.filter((each) => !own.includes(each))) {
      // An opening fits only its own setting.
      const fits = part !== "opening" || !own.includes("setting");
      if (fits) elements[part].value = choice.dataset[part] ?? "";
    }
    // From now on an empty field is meant to be empty.
    elements.premise_shown.value = "True";
    document.getElementById("own-words-stay").hidden = !(choice.value && own.length);
  };

  // Also on the one that is chosen already. Arrow keys send a click too.
  for (const choice of choices) choice.addEventListener("click", () => fillIn(choice));
}
