/** Posts the chosen link to the platform, whose page then takes this one's place. */
export function handBack({ url, jwt }) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: url });
  const field = { type: "hidden", name: "JWT", value: jwt };
  form.append(Object.assign(document.createElement("input"), field));
  document.body.append(form);
  form.submit();
}
