/** The sets of defaults that a config's `version` may name. Whatever a later one brings is off under an earlier one. */
export const CONFIG_VERSIONS = [1, 2] as const;

export type ConfigVersion = (typeof CONFIG_VERSIONS)[number];

export const LATEST_VERSION: ConfigVersion = 2;
