// Starts or stops playback. The timer lives in the browser, so playing costs the server nothing.
export default ({ button, slider }) => {
  const FRAME_MS = 100
  const isPlaying = button.timer != null
  clearInterval(button.timer)
  button.timer = isPlaying ? null : setInterval(() => {
    slider.value = slider.value >= slider.end ? 0 : slider.value + 1
  }, FRAME_MS)
  button.label = isPlaying ? "Play" : "Pause"
}
