// The box "Your data", and the options for reading it.

import { required } from "../../player/dom.js";
/** @import { Entry } from "./types.js" */

export class DataForm {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.box = required(form.querySelector("textarea"));
    this.details = required(form.querySelector("details"));
    /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
    this.fields = [...this.details.querySelectorAll("input"), ...this.details.querySelectorAll("select")];
    // The entry that Python last had. If the form differs from it, the reader has edited the form.
    this.known = this.entry;
  }

  /** @returns {Entry} */
  get entry() {
    const filled = this.fields.filter(({ value }) => value.trim());
    const options = Object.fromEntries(filled.map(({ name, value }) => [name, value.trim()]));
    return { text: this.box.value, options };
  }

  /** @param {Entry} entry */
  fill({ text, options }) {
    this.box.value = text;
    for (const field of this.fields) field.value = options[field.name] ?? "";
    if (Object.keys(options).length) this.details.open = true;
  }

  /** @param {Entry} entry */
  says(entry) {
    const [own, other] = [this.entry, entry].map(({ text, options }) => [text, Object.entries(options).sort()]);
    return JSON.stringify(own) === JSON.stringify(other);
  }

  get isEdited() {
    return !this.says(this.known);
  }

  /** @param {Entry} entry The data that shows. */
  follow(entry) {
    const isUntouched = !this.isEdited;
    if (isUntouched) this.fill(entry);
    this.known = isUntouched ? this.entry : entry;
  }
}

/**
 * Reads a file as base64, up to one byte beyond `most`: enough for Python to refuse a large one.
 * @param {File} file
 * @param {number} most
 * @returns {Promise<string>}
 */
export function inBase64(file, most) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice(0, most + 1));
  });
}
