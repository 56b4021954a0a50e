// What the page in the browser is, and what may be said of it to the service.
/* global ve */
'use strict';

const USER = 2;

function isEditing() {
	return document.documentElement.classList.contains( 've-activated' );
}

/**
 * @return {string|null} The article's title. A draft's is the one it will have. A user page's
 *  would give away a name.
 */
function title() {
	const namespace = mw.config.get( 'wgNamespaceNumber' );
	if ( namespace === USER ) {
		return null;
	}
	return mw.config.get( 'wgContentNamespaces' ).includes( namespace ) ?
		mw.config.get( 'wgPageName' ).replace( /_/g, ' ' ) : mw.config.get( 'wgTitle' );
}

/**
 * @return {Element|null} The saved article, unless it is being edited
 */
function article() {
	return mw.config.get( 'wgIsArticle' ) && !isEditing() ?
		document.querySelector( '#mw-content-text > .mw-parser-output' ) : null;
}

/**
 * @return {Object|null} The ids of a diff's two revisions. A new page's first is 0.
 */
function edit() {
	const after = mw.config.get( 'wgDiffNewId' );
	return after ? { before: mw.config.get( 'wgDiffOldId' ) || 0, after } : null;
}

function editedSection() {
	const target = isEditing() && ve.init.target;
	if ( !target ) {
		return $( document.getElementById( 'editform' ) ).find( '[name=wpSection]' ).val();
	}
	// On a desktop, VisualEditor opens the whole page and only scrolls to the section.
	const isPartial = target.getSurface().getMode() === 'source' || target.enableVisualSectionEditing;
	return isPartial && target.section !== null ? String( target.section ) : '';
}

/**
 * @return {string|undefined} The number of the section, if an editor holds only that
 */
function section() {
	return editedSection() || undefined;
}

/**
 * @return {number} The revision that saving would overwrite, or 0 for a new page or section
 */
function savedRevision() {
	return section() === 'new' ? 0 : mw.config.get( 'wgCurRevisionId' );
}

// A drop-down menu stays open when one of its links leads nowhere.
function closeMenu() {
	$( document.getElementById( 't-crosscheck-selection' ) )
		.closest( '.toggle-list, .vector-dropdown' ).children( 'input' )
		.filter( ( index, box ) => box.checked ).trigger( 'click' );
}

module.exports = { isEditing, title, article, edit, section, savedRevision, closeMenu };
