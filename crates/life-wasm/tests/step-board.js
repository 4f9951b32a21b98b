// The source that `life verify` is given.
export { stepBoard } from "../pkg/index.js";
