// Hands the bytes that the server has just sent to the browser, as a download.
export default ({ file }, trigger) => {
  const link = document.createElement("a")
  link.href = URL.createObjectURL(new Blob([file.data.bytes]))
  link.download = trigger.tags[0]
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000)
}
