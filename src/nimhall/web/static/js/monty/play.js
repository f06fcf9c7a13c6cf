import { byId } from "../lib/dom.js";
import { MontyTable } from "./table.js";

new MontyTable(byId("table"), "/api/monty", () => {}).open();
