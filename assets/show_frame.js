// Copies the slider's frame from each reel's store, which holds all frames, to the source on display.

// A row is shown from frame `first` to frame `last`.
function rowsAt(store, frame) {
  const { first, last, ...columns } = store
  const rows = []
  for (let row = 0; row < first.length; row++) {
    if (first[row] <= frame && frame <= last[row]) rows.push(row)
  }
  return Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, rows.map((row) => values[row])]))
}

// Maps are stored as bytes: value = (byte / 255)² x high, and 0 is transparent.
function imageAt(store, frame) {
  const { frames: [frames], high: [high], x, y, dw, dh } = store
  const [count, rows, columns] = frames.shape
  const start = Math.min(frame, count - 1) * rows * columns
  const values = new Float32Array(rows * columns)
  for (let i = 0; i < values.length; i++) {
    const code = frames[start + i]
    values[i] = code ? (code / 255) ** 2 * high : NaN
  }
  const { ndarray } = Bokeh.require("core/util/ndarray")
  return { image: [ndarray(values, { dtype: "float32", shape: [rows, columns] })], x, y, dw, dh }
}

// Shapes stay as they are, and only their column `value` changes.
function recoloured({ recolour: [values] }, shown, frame) {
  const [count, shapes] = values.shape
  const start = Math.min(frame, count - 1) * shapes
  return { ...shown, value: Array.from({ length: shapes }, (_, shape) => values[start + shape]) }
}

export default ({ slider, label, reels }) => {
  const frame = Math.min(slider.value, slider.end)
  if (frame !== slider.value) slider.value = frame
  label.text = slider.tags[0]?.[frame] ?? ""
  for (const [store, shown] of reels) {
    if ("frames" in store.data) shown.data = imageAt(store.data, frame)
    else if ("recolour" in store.data) shown.data = recoloured(store.data, shown.data, frame)
    else if ("first" in store.data) shown.data = rowsAt(store.data, frame)
  }
}
