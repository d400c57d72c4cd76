import type { AvatarMeta, Term } from "../../model/avatar.ts";
import type { Entry } from "../gltf/container/entry.ts";

type Stated = AvatarMeta["stated"];

const isText = (value: unknown): value is string => typeof value === "string";
const textsOf = (...values: unknown[]): string[] => [
  ...new Set(values.flat().filter((value): value is string => isText(value) && value !== "")),
];
const textOf = (value: unknown): string => textsOf(value).join(", ");

/** Every field but the thumbnail, which is an index. */
const statedIn = ({ json }: Entry): Stated =>
  Object.fromEntries(
    Object.entries(json).filter(
      ([, value]) =>
        typeof value === "boolean" ||
        isText(value) ||
        (Array.isArray(value) && value.every(isText)),
    ),
  ) as Stated;

const termsOf = (holds: Partial<Record<Term, boolean>>): Term[] =>
  (Object.keys(holds) as Term[]).filter((term) => holds[term]);

/** VRM 0 has no defaults, so only what is stated counts. The keys are misspelt as specified. */
export function readMeta0(own: Entry): AvatarMeta {
  const stated = statedIn(own);
  const licence = textOf(stated.licenseName);
  const parts = licence.split("_");
  const name = parts[0] === "CC" ? `CC ${parts.slice(1).join("-")}` : parts.join(" ");
  return {
    title: textOf(stated.title),
    authors: textsOf(stated.author),
    copyright: "",
    licences: textsOf(
      licence !== "Other" && name,
      stated.otherLicenseUrl,
      stated.otherPermissionUrl,
    ),
    terms: termsOf({
      credit: parts.includes("BY"),
      "share-alike": parts.includes("SA"),
      "no-redistribution": licence === "Redistribution_Prohibited",
      "no-sharing-changes": parts.includes("ND"),
      "no-profit": parts.includes("NC") || stated.commercialUssageName === "Disallow",
      "not-as-avatar": (stated.allowedUserName ?? "Everyone") !== "Everyone",
      "no-violence": stated.violentUssageName === "Disallow",
      "other-limits": stated.sexualUssageName === "Disallow",
    }),
    vrmVersion: 0,
    stated,
  };
}

/** In VRM 1.0, whatever is not allowed in so many words is forbidden. */
export function readMeta1(own: Entry): AvatarMeta {
  const stated = statedIn(own);
  const { modification, commercialUsage } = stated;
  const forbids = (use: string): boolean => stated[`allow${use}`] !== true;
  return {
    title: textOf(stated.name),
    authors: textsOf(stated.authors),
    copyright: textOf(stated.copyrightInformation),
    licences: textsOf(stated.licenseUrl, stated.otherLicenseUrl, stated.thirdPartyLicenses),
    terms: termsOf({
      credit: stated.creditNotation !== "unnecessary",
      "no-redistribution": forbids("Redistribution"),
      "no-changes":
        modification !== "allowModification" && modification !== "allowModificationRedistribution",
      "no-sharing-changes": modification === "allowModification",
      "no-profit": commercialUsage !== "personalProfit" && commercialUsage !== "corporation",
      "no-companies": commercialUsage === "personalProfit",
      "not-as-avatar": stated.avatarPermission !== "everyone",
      "no-violence": forbids("ExcessivelyViolentUsage"),
      "other-limits": [
        "ExcessivelySexualUsage",
        "PoliticalOrReligiousUsage",
        "AntisocialOrHateUsage",
      ].some(forbids),
    }),
    vrmVersion: 1,
    stated,
  };
}
