/** The first element that matches, which the page's own markup must have. */
export function find<Kind extends Element>(
  selector: string,
  kind: new () => Kind,
  root: ParentNode = document,
): Kind {
  const found = root.querySelector(selector);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no ${selector}`);
  }
  return found;
}

export function element(selector: string, root?: ParentNode): HTMLElement {
  return find(selector, HTMLElement, root);
}

/** Appends a copy of a template's element to a parent. */
export function stamp(template: string, parent: string): HTMLElement {
  const model = element('*', find(template, HTMLTemplateElement).content);
  return element(parent).appendChild(document.importNode(model, true));
}

/** All text reaches the page this way, so a name can never be markup. True if it has changed. */
export function setText(target: HTMLElement, text: string): boolean {
  const changed = target.textContent !== text;
  if (changed) {
    target.textContent = text;
  }
  return changed;
}

export function onClick(selector: string, act: () => void): void {
  element(selector).addEventListener('click', act);
}

export function isDialogOpen(): boolean {
  return document.querySelector('dialog[open]') !== null;
}
