export const TOUCH_BEGINS_HAT = "rig3dPhysics_whenTouchBegins";
export const TOUCH_ENDS_HAT = "rig3dPhysics_whenTouchEnds";
