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

// A map is stored as bytes on a window of the grid: value = (byte / 255)² x high, and 0 is transparent.
function imageAt({ codes: [codes], windows: [windows], high: [high], tiles: [[x0, y0, dx, dy]] }, frame) {
  const [count, fields] = windows.shape
  const at = Math.min(frame, count - 1) * fields
  const [row, column, rows, columns, start] = Array.from({ length: fields }, (_, field) => windows[at + field])
  const values = new Float32Array(rows * columns)
  for (let i = 0; i < values.length; i++) {
    const code = codes[start + i]
    values[i] = code ? (code / 255) ** 2 * high : NaN
  }
  const { ndarray } = Bokeh.require("core/util/ndarray")
  const image = ndarray(values, { dtype: "float32", shape: [rows, columns] })
  return { image: [image], x: [x0 + column * dx], y: [y0 + row * dy], dw: [columns * dx], dh: [rows * dy] }
}

// Shapes stay as they are, and only their column `value` changes.
function recoloured({ recolour: [values] }, shown, frame) {
  const [count, shapes] = values.shape
  const start = Math.min(frame, count - 1) * shapes
  return { ...shown, value: Array.from({ length: shapes }, (_, shape) => values[start + shape]) }
}

export default ({ slider, reels }) => {
  const frame = Math.min(slider.value, slider.end)
  if (frame !== slider.value) slider.value = frame
  // New labels alone would not make the slider read its time again.
  slider.show_value = false
  slider.show_value = true
  for (const [store, shown] of reels) {
    if ("codes" in store.data) shown.data = imageAt(store.data, frame)
    else if ("recolour" in store.data) shown.data = recoloured(store.data, shown.data, frame)
    else if ("first" in store.data) shown.data = rowsAt(store.data, frame)
  }
}
