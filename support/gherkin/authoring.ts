// What a user's step file needs, from the copies that Lockstep itself runs.
export { After, Before, DataTable, Given, Then, When } from '@cucumber/cucumber';
export { expect } from 'chai';
