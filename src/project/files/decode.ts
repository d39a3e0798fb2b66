/**
 * Text as every reader sees it: UTF-8, or UTF-16 by its BOM, with no BOM and with LF for CRLF.
 * A checkout that converts line ends therefore has the same facts, offsets included, as the commit.
 */
export function decode(bytes: Buffer): string {
  const text = decodeByMark(bytes);
  return (text.startsWith("\uFEFF") ? text.slice(1) : text).replaceAll("\r\n", "\n");
}

function decodeByMark(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString("utf16le");
  if (bytes[0] !== 0xfe || bytes[1] !== 0xff) return bytes.toString("utf8");
  const whole = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  return whole.swap16().toString("utf16le");
}
