// What the service says about this page. See web/pages/pupil_pages.py.

import { embedded } from "../dom.js";

/**
 * @type {{
 *   assignment: string, hints: boolean, kept_as: string, link_code?: string,
 *   hand_in?: boolean, form?: {url: string, name_field: string, code_field: string} | null,
 *   player?: string, delivery?: any, is_embedded?: boolean, parents?: string[],
 * }}
 */
export const setup = embedded("setup");
