// Marks the threshold on the ROC curve on display, and fills the confusion table for it.
export default ({ curve, threshold, marker, table }) => {
  const { cut, tp, fp, x, y, caption } = curve.data
  if (!cut?.length) {
    marker.data = { x: [], y: [] }
    table.text = ""
    return
  }
  let row = 0
  while (row + 1 < cut.length && cut[row + 1] >= threshold.value) row++
  const twins = tp.at(-1), singles = fp.at(-1)
  marker.data = { x: [x[row]], y: [y[row]] }
  table.text = `
    <table class="figures confusion">
      <caption>${caption[0]}</caption>
      <tr><td></td><th>Called twin</th><th>Called single</th></tr>
      <tr><th>Twins</th><td class="right">${tp[row]}</td><td class="wrong">${twins - tp[row]}</td></tr>
      <tr><th>Singles</th><td class="wrong">${fp[row]}</td><td class="right">${singles - fp[row]}</td></tr>
    </table>`
}
