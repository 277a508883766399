// Keeps the address bar a link to what is on screen. Only the browser knows the timeline's time.
export default ({ slider, address }) => {
  clearTimeout(address.timer)
  // Browsers limit how often the address may change, so this waits for playback to pause.
  address.timer = setTimeout(() => {
    const [query, times] = address.tags
    if (query === undefined) return
    const time = slider.value > 0 && slider.value < times.length ? `&time=${times[slider.value]}` : ""
    const theme = new URLSearchParams(location.search).get("theme")
    history.replaceState(null, "", `?${query}${time}${theme === "dark" ? "&theme=dark" : ""}`)
  }, 250)
}
