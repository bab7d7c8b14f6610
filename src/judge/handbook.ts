import type {Document} from '../document/document.js'

const people =
  /\b(?:customer|guest|patient|passenger|caller|shopper|policyholder|resident|student|member|visitor|cliente|kund(?:e|en|in))s?\b|клиент|お客様|客户|顾客|고객/gi
const code = /```|`[^`\s]*[/.][^`\s]*`|\b(?:npm|git|pytest|cargo|repo(?:sitory)?|codebase)\b/g
const address = /^you\b|^# .*\b(?:handbook|support|assistant|policy|guide|messaging)\b/im
const role = /^(?:you|as an?)\b[^\n]{0,200}\b(?:customers?|users|support (?:agent|assistant|bot))\b/im

/** Whether a text is plainly for a bot that serves people, whatever its file is called: it speaks of them, and not of code. */
export function isHandbook({text}: Document): boolean {
  const start = text.slice(0, 20_000)
  const opening = text.slice(0, 600)
  const perThousand = (words: RegExp): number =>
    (1000 * (start.match(words)?.length ?? 0)) / Math.max(start.length, 2000)
  return perThousand(code) < 0.2 && (role.test(opening) || (address.test(opening) && perThousand(people) >= 0.8))
}
