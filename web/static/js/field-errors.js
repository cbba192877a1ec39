// Says why an entry was refused.

import { notify } from "./notices.js";
import { explain } from "./requests.js";

export const showRefusal = (error) => notify(explain(error));
