// The end of a dynamic registration. The platform closes this page when it is told to.

import { byId } from "../dom.js";

byId("entry").addEventListener("focus", () => byId("entry").select());
byId("done").addEventListener("click", () => {
  (window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
});
