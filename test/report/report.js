/** The data that the page is drawn from. */
export function reportOf(repository) {
  repository.succeeds("report --output out/report.html");
  const [, json] = /id="report">(.*?)<\/script>/s.exec(repository.read("out/report.html"));
  repository.write({ out: null });
  return JSON.parse(json);
}

export const trendOf = (repository, rule) => reportOf(repository).rules.find(({ name }) => name === rule);

/** Each point as "debts/excess", with a star where it is not committed. */
export const stepsOf = ({ points }) =>
  points.map(({ debts, excess, commit }) => `${debts}/${excess}${commit ? "" : "*"}`);
