/** Set in the static site, where the browser's storage takes the place of the server. */
export const standalone = import.meta.env.MODE === 'site'
