const UNUSED: u32 = 1;
