// A form marked data-clears is emptied as it is sent, so that the next entry starts in a blank field.

// Empty its text fields, and return each with what it held.
export function takeText(form) {
  if (!("clears" in form.dataset)) return [];
  const fields = [...form.elements].filter((field) => ["text", "textarea"].includes(field.type));
  const typed = fields.map((field) => [field, field.value]);
  for (const field of fields) field.value = "";
  return typed;
}

// After a refusal, the text goes back in front of anything that has been typed since.
export function putTextBack(typed) {
  for (const [field, value] of [...typed].reverse()) field.value = `${value} ${field.value}`.trim();
}

export function clearTicks(form) {
  if (!("clears" in form.dataset)) return;
  for (const field of form.querySelectorAll("[type=checkbox]")) field.checked = false;
  form.dispatchEvent(new Event("jumpsick:cleared", { bubbles: true }));
}
