/** Words that any request or description may hold, whatever it is about. */
export const fillerWords: ReadonlySet<string> = new Set(
  `a about after all also an and any are as ask asked asks at be before by can could cover covers do does for from get
  has have help how i if in including into is it its me my need needs of on or our please s should skill so some task
  tasks that the their them then there these this to up us use used user uses using want wants was we what when
  whenever where which while who why will with work working would you your`.split(/\s+/)
)
