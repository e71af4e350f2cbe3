mod ai;
mod fighters;
mod flaws;
mod groups;
mod random_fights;
mod shipped;
mod stories;
mod story;
