//! Feeds the readers of `campaign.json` and `results.json`.

#![no_main]

libfuzzer_sys::fuzz_target!(
    |bytes: &[u8]| gridfuzz::internals::check_campaign_folder(bytes).unwrap()
);
