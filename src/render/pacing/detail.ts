/** How finely a picture is drawn. */
export interface Detail {
  /** The share of the screen's pixels along each side. */
  readonly resolution: number;
  readonly shadowMapSize: number;
}

/**
 * From the finest down. All but the first take rough levels of detail, which is the only difference
 * in the second. Each later one has about 70% of the pixels of the one before.
 */
export const DETAILS: readonly Detail[] = [
  { resolution: 1, shadowMapSize: 2048 },
  { resolution: 1, shadowMapSize: 2048 },
  { resolution: 0.85, shadowMapSize: 1536 },
  { resolution: 0.7, shadowMapSize: 1280 },
  { resolution: 0.6, shadowMapSize: 1024 },
  { resolution: 0.5, shadowMapSize: 768 },
];

export const FULL_DETAIL = DETAILS[0];
